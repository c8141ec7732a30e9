from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "collection.imports"
    verbose_name = "Importing and exporting"
