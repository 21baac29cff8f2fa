"""What the screens share: access, protection, errors and fields."""
