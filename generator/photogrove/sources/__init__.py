"""Finding the photo files in the user's folders, without opening them."""
