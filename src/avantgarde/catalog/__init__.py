"""Tables, folders and IIIF in, dated works out."""
