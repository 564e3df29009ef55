"""The base classes and fields of the forms in which players set up fights and rate aircraft."""
