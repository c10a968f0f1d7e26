"""What a template lays out: values that Python has worked out for one viewer. They never hold a secret."""
