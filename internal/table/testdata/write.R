# Write the fixtures that come from R. Run it in this folder.

frame <- data.frame(x = c(0.5, 2, -3), y = c(-1, 0.25, 8), weight = c(1, 2, 5))
write.csv(frame, "weighted-r.csv")
write.csv2(frame, "weighted-r-csv2.csv")
write.table(frame, "weighted-r-table.txt")
write.table(frame, "weighted-r-table-bare.tsv", sep = "\t", quote = FALSE)
write.table(frame, "weighted-r-table-comma.txt", dec = ",")
write.csv(unname(as.matrix(frame[1:2])), "points-r.csv")

write.csv(c(3, -1, 3), "samples-r.csv")
write.table(c(3, -1, 3), "samples-r-table.txt")

distances <- as.matrix(as.dist(matrix(c(0, 1.5, 2, 1.5, 0, 1, 2, 1, 0), 3)))
write.csv(distances, "matrix-r.csv")
write.table(distances, "matrix-r-table.txt")

write.csv(c(1, NA), "refused-r-na.csv")
