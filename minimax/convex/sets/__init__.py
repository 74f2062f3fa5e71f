"""A convex set and the losses on it: points, tangent planes and minima."""
