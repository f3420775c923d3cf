/// The formulas that put the radian in or take it out, where turning meets moving in a line.
/// An `arm` leads from the pivot to the point in question.
[<RequireQualifiedAccess>]
module Visviva.FSharp.Mechanics

/// r × F
let torque (arm: Vector<m>) (force: Vector<N>) : Vector<Nm> = arm.Cross force / 1.0<rad>

/// r × p
let angularMomentum (arm: Vector<m>) (momentum: Vector<N s>) : Vector<Nm s> = arm.Cross momentum / 1.0<rad>

/// ω × r
let tangentialVelocity (angularVelocity: Vector<rad / s>) (arm: Vector<m>) : Vector<m / s> =
    angularVelocity.Cross arm / 1.0<rad>

/// θ r
let arcLength (angle: float<rad>) (radius: float<m>) : float<m> = angle * radius / 1.0<rad>

/// v / r: how fast a wheel turns when it rolls without slipping.
let rollingAngularSpeed (speed: float<m / s>) (radius: float<m>) : float<rad / s> = speed / radius * 1.0<rad>
