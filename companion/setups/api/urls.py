from rest_framework.routers import SimpleRouter

from companion.setups.api.views import PartyViewSet, PresetViewSet, SetupViewSet, ShapeViewSet

router = SimpleRouter(use_regex_path=False)
router.register("setups/parties", PartyViewSet, "setup-party")
router.register("setups/presets", PresetViewSet, "setup-preset")
router.register("setups/shapes", ShapeViewSet, "setup-shape")
router.register("setups", SetupViewSet, "setup")
urlpatterns = router.urls
