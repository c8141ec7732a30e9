from django.urls import path

from . import views

app_name = "imports"
urlpatterns = [
    path("import/", views.start, name="start"),
    path("import/<int:pk>/", views.preview, name="preview"),
    path("import/<int:pk>/columns/", views.columns, name="columns"),
    path("import/<int:pk>/rows/<int:index>/", views.settle, name="settle"),
    path("import/<int:pk>/rows/<int:index>/quantity/", views.correct, name="correct"),
    path("import/<int:pk>/wants/", views.want, name="want"),
    path("import/<int:pk>/apply/", views.apply, name="apply"),
    path("import/<int:pk>/discard/", views.discard, name="discard"),
    path("collection/export/", views.export, name="export"),
]
