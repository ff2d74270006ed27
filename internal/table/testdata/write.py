"""Write the fixtures that come from NumPy and pandas. Run it in this folder."""

import numpy as np
import pandas as pd

points = np.array([[0.5, -1.0], [2.0, 0.25], [-3.0, 8.0]])
weighted = np.column_stack([points, [1, 2, 5]])
frame = pd.DataFrame(weighted, columns=["x", "y", "weight"])
np.savetxt("weighted-savetxt.txt", weighted, header="x y weight")
np.savetxt("weighted-savetxt-bare.csv", weighted, delimiter=",", header="x,y,weight", comments="")
frame.to_csv("weighted-pandas.csv")
frame.to_csv("weighted-pandas-german.csv", sep=";", decimal=",", encoding="utf-8-sig")
frame.to_csv("weighted-pandas-utf16.tsv", sep="\t", encoding="utf-16", lineterminator="\r\n")
frame.reset_index().to_csv("weighted-pandas-reset.csv")
frame.to_string("weighted-pandas-printed.txt")

pd.DataFrame(points).to_csv("points-pandas.csv")
np.save("points-c.npy", points)
np.save("points-fortran.npy", np.asfortranarray(points))
np.save("points-big-endian.npy", points.astype(">f4"))
np.save("points-half.npy", points.astype("f2"))

samples = np.array([3, -1, 3])
np.savetxt("samples-savetxt.txt", samples)
np.save("samples-int64.npy", samples)
np.save("samples-int8.npy", samples.astype("i1"))
pd.Series(samples).to_csv("samples-pandas.csv")

matrix = np.array([[0, 1.5, 2], [1.5, 0, 1], [2, 1, 0]])
np.savetxt("matrix-savetxt.txt", matrix)
np.save("matrix-c.npy", matrix)
pd.DataFrame(matrix).to_csv("matrix-pandas.csv")
pd.DataFrame(matrix).to_csv("matrix-pandas-no-index.csv", index=False)

np.save("refused-complex.npy", samples.astype(complex))
np.save("refused-pickle.npy", samples.astype(object))
np.save("refused-axes.npy", np.zeros((2, 1, 2)))
np.save("refused-nan.npy", np.array([0, np.nan]))
np.save("refused-weights.npy", np.array([[0, 0.25], [3, 0.75]]))
pd.Series([1.5, None, 2]).to_csv("refused-pandas-nan.csv", index=False)
pd.Series([1.5, 4, 2]).to_csv("refused-pandas-no-index.csv", index=False)
