"""From a finished site to GitHub Pages."""
