"""The bundled course on computer literacy. It is model-written."""
