"""What play needs only now and then. One at a time is loaded, by `loading.extra`."""
