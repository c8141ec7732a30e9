from django.urls import path

from collection.photos import views

app_name = "photos"
urlpatterns = [
    path("photos/", views.tray, name="tray"),
    path("photos/stack/", views.stack, name="stack"),
    path("photos/<int:pk>/", views.review, name="review"),
    path("photos/<int:pk>/next/", views.onward, name="onward"),
    path("photos/<int:pk>/preview.jpg", views.picture, {"size": "preview"}, name="preview"),
    path("photos/<int:pk>/thumbnail.jpg", views.picture, {"size": "thumbnail"}, name="thumbnail"),
    path("photos/<int:pk>/crops/<int:sighting>.jpg", views.crop, name="crop"),
]
