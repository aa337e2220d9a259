"""What is stored about one person: exporting it, and erasing it from every part of the product."""
