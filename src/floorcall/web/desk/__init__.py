"""The desk's register, lists and seats, and the wall screens that show them."""
