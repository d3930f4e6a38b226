"""Reading the rulebooks, asking them, and drilling on them."""
