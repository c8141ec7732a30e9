// The vendored Preact is minified, so its types come from the package of the same version.
import type { ComponentChild } from "preact";

export { Fragment, createContext, h, render } from "preact";
export * from "preact/hooks";
export function html(strings: TemplateStringsArray, ...values: unknown[]): ComponentChild;
export function Icon(props: { name: string }): ComponentChild;
