"""The course's mathematics: fitting a linear model, and measuring how good the fit is.

Start with metrics.py, and then read `gradient_descent` in descent.py.

What the lessons teach:

metrics.py      MSE, RMSE, MAE and R²
split.py        splitting rows into a training set and a test set
scaling.py      standardising columns
closed_form.py  least squares and ridge regression
descent.py      batch gradient descent
surface.py      the shape of the loss: the stability limit, and a formula for any step of descent
stochastic.py   mini-batch descent, with momentum
polynomial.py   fitting curves
uncertainty.py  standard errors, intervals and the bootstrap

What those modules rely on:

model.py        the results of fitting: LinearModel and Run
inputs.py       converting arguments to arrays, with an error message for each kind of bad input
compress.py     replacing many rows by a few that have the same loss, with a QR factorisation
rounding.py     rounding a learning rate down or up
dependence.py   finding constant and linearly dependent columns

The notation is that of the lessons. X has m rows and n features, and y is the target. A is X
with a column of ones in front, and θ holds the intercept and then the weights, so ŷ = Aθ.
The *floor* is the lowest MSE that any θ reaches: that of least squares.
"""
