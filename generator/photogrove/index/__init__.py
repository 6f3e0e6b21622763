"""The CF-tree, its graphs and their layouts (Rayar et al.). Arrays in, arrays out."""
