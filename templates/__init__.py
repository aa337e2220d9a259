"""Page and report templates."""
