"""The screens of what there is to aim for."""
