type !'a phantom = int
