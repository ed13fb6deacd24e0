"""One folder a puzzle. `boughs.core.catalogue` lists them."""
