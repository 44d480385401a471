"""A campaign kept open for several seats at once: what the browser and Discord have in common."""
