"""The pages on which a host sets assignments and follows them, and on which members do them."""
