"""The rules reference: one text, shown as pages, through the API and in the manual."""
