"""Albums and trips, from time, order and content (Platt)."""
