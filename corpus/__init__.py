"""The bundled primer on computer literacy. It is model-written."""
