from django.urls import path
from rest_framework.routers import SimpleRouter

from collection.photos.api import stack
from collection.photos.api.views import PhotoViewSet

router = SimpleRouter()
router.register("photos", PhotoViewSet, basename="api-photo")
urlpatterns = [
    *router.urls,
    path("stack/frames/", stack.Frames.as_view()),
    path("stack/frames/<str:ticket>/", stack.Frame.as_view()),
    path("stack/copies/", stack.Copies.as_view()),
]
