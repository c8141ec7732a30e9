"""Finding and naming cards in a picture, with numpy and OpenCV and nothing of Django."""
