"""There are no accounts. These modules turn a link or a cookie into a right."""
