"""What Rush Hour's templates lay out."""
