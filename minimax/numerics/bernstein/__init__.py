"""Upper bounds on a polynomial by its Bernstein coefficients, over a simplex or a box."""
