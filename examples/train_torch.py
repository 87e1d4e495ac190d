"""A PyTorch module that trains through `contract`, on a GPU if there is one."""

import torch

import feinsum as fe


class Bilinear(torch.nn.Module):
    """`y[b, o] = sum((i, j), x[b, i] * weight[o, i, j] * z[b, j])`"""

    def __init__(self, first, second, outputs):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.randn(outputs, first, second) / first)

    def forward(self, x, z):
        return fe.contract("bi,oij,bj->bo", x, self.weight, z)


torch.manual_seed(0)
device = "cuda" if torch.cuda.is_available() else "cpu"
teacher, student = Bilinear(8, 6, 4).to(device), Bilinear(8, 6, 4).to(device)
x, z = torch.randn(4096, 8, device=device), torch.randn(4096, 6, device=device)
with torch.no_grad():
    target = torch.einsum("bi,oij,bj->bo", x, teacher.weight, z)

optimiser = torch.optim.SGD(student.parameters(), lr=0.5)
for step in range(41):
    optimiser.zero_grad()
    loss = torch.nn.functional.mse_loss(student(x, z), target)
    loss.backward()
    optimiser.step()
    if step % 10 == 0:
        print(f"step {step:2}: loss {loss.item():.2e}")

torch.testing.assert_close(student.weight, teacher.weight, rtol=0, atol=1e-3)
print("The student has found the teacher's weights.")
