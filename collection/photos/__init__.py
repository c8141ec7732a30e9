"""From a photograph to owned copies."""
