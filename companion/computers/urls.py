from django.urls import path

from companion.computers import views

app_name = "computers"
urlpatterns = [path("games/on-screen/", views.play_on_screen, name="on-screen")]
