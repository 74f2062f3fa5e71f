"""Polynomials on the unit cube, in tensor Bernstein form.

A polynomial of degree d_i in t_i is ``E c[Y]``, where the Y_i are independent binomial counts of
d_i draws at the rate t_i. So it lies below its largest coefficient, and at a corner it equals the
coefficient there. The array c has an axis of length d_i + 1 for each coordinate.

``bernstein``  the coefficients of a product, and those on a part of the cube
``branch``     an upper bound, by halving cells, in floats
``exact``      a proof that a maximum is exactly some fraction
``ascent``     a search for peaks, which proves nothing
"""
