from django.urls import path

from . import views

app_name = "trades"
urlpatterns = [
    path("collection/compare/", views.compare, name="compare"),
    path("collection/trades/", views.trade_list, name="list"),
    path("collection/trades/new/", views.start, name="start"),
    path("collection/trades/<int:pk>/", views.trade, name="trade"),
    path("collection/trades/<int:pk>/step/", views.step, name="step"),
    path("collection/trades/<int:pk>/show/", views.show_to_friend, name="show"),
    path("collection/trades/<int:pk>/record/", views.record, name="record"),
    path("collection/trades/<int:pk>/discard/", views.discard, name="discard"),
    path("collection/shop/", views.shop_start, name="shop"),
    path("collection/shop/page/", views.shop_page, name="shop_page"),
]
