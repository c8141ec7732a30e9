from rest_framework.routers import SimpleRouter

from .views import FriendViewSet, TradeViewSet

router = SimpleRouter()
router.register("trades", TradeViewSet, basename="trade")
router.register("collection", FriendViewSet, basename="collection")

app_name = "trades-api"
urlpatterns = router.urls
