"""The measures behind classes, and the optimiser that forms them. No Django here.

`measures` and `trust` hold the formulas, `applicants` scores one person against one class, and
`optimiser.form_classes` deals a whole topic. `simulation` runs the experiments on that same code.
"""
