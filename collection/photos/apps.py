from django.apps import AppConfig


class PhotosConfig(AppConfig):
    name = "collection.photos"

    def ready(self) -> None:
        from collection.catalogue.signals import faces_changed
        from collection.photos.gallery import prepare_after_loading

        faces_changed.connect(prepare_after_loading)
