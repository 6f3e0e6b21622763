"""From files to photos: read what is new, choose what is wanted, decode what is missing."""
