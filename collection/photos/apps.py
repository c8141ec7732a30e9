from django.apps import AppConfig


class PhotosConfig(AppConfig):
    name = "collection.photos"

    def ready(self) -> None:
        from collection.photos import receivers  # noqa: F401
