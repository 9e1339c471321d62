"""What released versions stored and answered. Each VERSION.zip is made once, by `record`, and never changed."""
