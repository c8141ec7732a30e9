from rest_framework.routers import SimpleRouter

from collection.photos.api.views import PhotoViewSet

router = SimpleRouter()
router.register("photos", PhotoViewSet, basename="api-photo")
urlpatterns = router.urls
