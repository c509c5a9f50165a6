"""What a message means. It only reads."""
