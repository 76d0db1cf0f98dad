"""Relaxes the molecule of molecule.json with B3LYP, and writes result.json. It needs only PySCF."""

import itertools
import json
from pathlib import Path
from typing import Any

import numpy as np
import pyscf
from pyscf import dft, gto

BOHR = 0.529177210903
SMALL_BASIS = "6-31g*"
MAX_STEPS = 50
MAX_STEP_BOHR = 0.3


class NotConverged(Exception):
    pass


class Surface:
    """The ground state in one basis. Each SCF starts from the last, which keeps it in the same state."""

    def __init__(self, job: dict[str, Any], basis: str, grid: int) -> None:
        self.job, self.basis, self.grid = job, basis, grid
        self.scf: Any = None
        self.energies: list[float] = []

    def energy(self, bohrs: Any) -> float:
        atoms = list(zip(self.job["symbols"], bohrs.reshape(-1, 3), strict=True))
        charge, spin = self.job["charge"], self.job["spin"]
        molecule = gto.M(atom=atoms, unit="Bohr", basis=self.basis, charge=charge, spin=spin, verbose=0)
        # Spelled out, since PySCF's settings can change what "b3lyp" means.
        scf = dft.KS(molecule, xc="b3lypg")
        scf.conv_tol, scf.conv_check, scf.chkfile = 1e-8, False, None
        scf.grids.level = self.grid
        if spin:
            # A half-filled pair of π orbitals turns freely, which only the grid's noise resists.
            scf.conv_tol, scf.conv_tol_grad = 2e-7, 5e-4
        scf.kernel(dm0=self.scf.make_rdm1() if self.scf else None)
        if not scf.converged:
            raise NotConverged(f"the SCF did not converge in {scf.max_cycle} cycles with {self.basis}")
        self.scf = scf
        return float(scf.e_tot)

    def relax(self, bohrs: Any, hessian: Any, tolerance: float) -> tuple[Any, Any]:
        """BFGS by hand, since the Hessian is carried from one basis to the next."""
        step = before = None
        for _ in range(MAX_STEPS):
            self.energies.append(self.energy(bohrs))
            gradient = internal(bohrs) @ self.scf.nuc_grad_method().kernel().ravel()
            if step is not None and (change := gradient - before) @ step > 0:
                pushed = hessian @ step
                hessian = hessian + np.outer(change, change) / (change @ step)
                hessian -= np.outer(pushed, pushed) / (step @ pushed)
            step, before = -np.linalg.solve(hessian, gradient), gradient
            # A Hessian that is too stiff takes short steps far from the minimum, so the force counts too.
            if max(abs(step).max(), 4 * abs(gradient).max()) < tolerance:
                return bohrs + step, hessian
            step *= min(1.0, MAX_STEP_BOHR / np.linalg.norm(step))
            bohrs = bohrs + step
        raise NotConverged(f"the geometry did not settle in {MAX_STEPS} steps with {self.basis}")


def internal(bohrs: Any) -> Any:
    """Projects out the motions of the whole, along which the grid leaves small false forces."""
    points = bohrs.reshape(-1, 3) - bohrs.reshape(-1, 3).mean(axis=0)
    moves = [np.tile(axis, len(points)) for axis in np.eye(3)]
    moves += [np.cross(axis, points).ravel() for axis in np.eye(3)]
    vectors, sizes, _ = np.linalg.svd(np.array(moves).T, full_matrices=False)
    rigid = vectors[:, sizes > 0.05]
    return np.eye(bohrs.size) - rigid @ rigid.T


def springs(bohrs: Any, bonds: list[list[int]]) -> Any:
    """A first Hessian: stiff along bonds, and soft between other atoms."""
    points, hessian = bohrs.reshape(-1, 3), 0.03 * np.eye(bohrs.size)
    for i, j in itertools.combinations(range(len(points)), 2):
        stretch, length = np.zeros_like(points), np.linalg.norm(points[i] - points[j])
        stretch[i] = (points[i] - points[j]) / length
        stretch[j] = -stretch[i]
        hessian += (4 / length**3 if [i, j] in bonds else 1.5 / length**3) * np.outer(stretch, stretch)
    return hessian


def gap(scf: Any) -> float:
    """From the highest occupied orbital to the lowest empty one of the same spin, in hartrees."""
    spins = zip(np.atleast_2d(scf.mo_energy), np.atleast_2d(scf.mo_occ), strict=True)
    return min(float(each[full == 0].min() - each[full > 0].max()) for each, full in spins if full.any())


def least_curvature(scf: Any, bohrs: Any) -> float:
    hessian = scf.Hessian().kernel().transpose(0, 2, 1, 3).reshape(bohrs.size, -1)
    keep = internal(bohrs)
    return float(np.linalg.eigvalsh(keep @ hessian @ keep + np.eye(bohrs.size) - keep)[0])


def solve(job: dict[str, Any]) -> dict[str, Any]:
    bohrs = np.array(job["angstroms"]).ravel() / BOHR
    if job["is_guess"]:
        # A symmetric start, such as straight water, would stay symmetric.
        bohrs += np.random.default_rng(job["seed"]).uniform(-0.08, 0.08, bohrs.size)
    small, large = Surface(job, SMALL_BASIS, 2), Surface(job, job["basis"], job["grid"])
    rough, hessian = small.relax(bohrs, springs(bohrs, job["bonds"]), 1e-3 if job["is_guess"] else 1e-2)
    curvature = least_curvature(small.scf, rough) if job["check_minimum"] else None
    scan = [(factor, small.energy(rough * factor)) for factor in job["scan"]]
    bohrs, _ = large.relax(rough, hessian, 2e-3)
    return {
        "version": pyscf.__version__,
        "angstroms": (bohrs.reshape(-1, 3) * BOHR).tolist(),
        "debyes": float(np.linalg.norm(large.scf.dip_moment(verbose=0))),
        "gap": gap(large.scf),
        "spin_squared": float(large.scf.spin_square()[0]),
        "least_curvature": curvature,
        "energies": large.energies,
        "scan": [
            (float(np.linalg.norm(rough[:3] - rough[3:6])) * factor * BOHR, energy - scan[0][1])
            for factor, energy in scan
        ],
    }


if __name__ == "__main__":
    try:
        result = solve(json.loads(Path("molecule.json").read_text()))
    except NotConverged as error:
        result = {"failure": str(error)}
    Path("result.json").write_text(json.dumps(result))
