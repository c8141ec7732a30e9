# CI does not build this image. It runs the same two commands, `serve` and `worker`, outside a container.
FROM python:3.11-slim

RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir /source \
    && useradd --system animayhem \
    && install --directory --owner animayhem /data

USER animayhem
ENV ANIMAYHEM_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000 8443
ENTRYPOINT ["animayhem"]
CMD ["serve", "--lan", "--no-browser"]
