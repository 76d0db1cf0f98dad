from math import cos, exp, log, pi, sin, sqrt

from tests.support.references import Expected, Reference


def exactly(**values):
    return tuple(Expected(name, value, 1e-6) for name, value in values.items())


DAMPED = sqrt(4 - 0.2**2)

REFERENCES = (
    Reference(
        "Harmonic oscillator",
        "ode x=1m v=0m/s k=4N/m m=1kg dx/dt=v dv/dt=-k*x/m duration=10s",
        exactly(x_final=cos(20), x_min=-1, v_max=2, x_mean=sin(20) / 20),
    ),
    Reference(
        "Damped oscillator",
        "ode x=5cm v=0m/s k=8N/m m=2kg c=0.8kg/s x'=v v'=-(k*x+c*v)/m duration=6s",
        exactly(
            x_final=0.05 * exp(-1.2) * (cos(6 * DAMPED) + 0.2 / DAMPED * sin(6 * DAMPED)),
            x_min=-0.05 * exp(-0.2 * pi / DAMPED),
        ),
    ),
    Reference(
        "RC decay",
        "ode V=5V R=10kΩ C=100nF dV/dt=-V/(R*C) duration=3ms",
        exactly(V_final=5 * exp(-3), V_mean=5 * (1 - exp(-3)) / 3),
    ),
    Reference(
        "Consecutive first-order reactions",
        "ode A=1mol/L B=0mol/L k1=0.3/min k2=0.1/min A'=-k1*A B'=k1*A-k2*B duration=20min",
        exactly(A_final=1000 * exp(-6), B_final=1500 * (exp(-2) - exp(-6)), B_max=1000 / sqrt(3)),
    ),
    Reference(
        "Rocket equation",
        "ode v=0m/s m=1000kg q=5kg/s u=3km/s dm/dt=-q dv/dt=u*q/m until_m=200kg duration=10min",
        exactly(v_final=3000 * log(5), stop_time=160),
    ),
    Reference(
        "Newton's law of cooling",
        "ode T=90°C T_air=20°C tau=10min dT/dt=-(T-T_air)/tau until_T=50°C duration=1h",
        exactly(stop_time=600 * log(7 / 3)),
    ),
)
