from django.apps import AppConfig


class HoldingsConfig(AppConfig):
    name = "collection.holdings"
    verbose_name = "Owned cards"
