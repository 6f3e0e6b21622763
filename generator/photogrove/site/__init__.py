"""What is published, and the only writer of the site folder."""
