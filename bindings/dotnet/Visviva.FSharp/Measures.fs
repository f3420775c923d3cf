// The measures of FSharp.Core, so that they agree with other libraries, and the radian.
namespace Visviva.FSharp

open Microsoft.FSharp.Data.UnitSystems.SI

/// The meter.
[<Measure>]
type m = UnitNames.metre

/// The kilogram.
[<Measure>]
type kg = UnitNames.kilogram

/// The second.
[<Measure>]
type s = UnitNames.second

/// The kelvin.
[<Measure>]
type K = UnitNames.kelvin

/// The ampere.
[<Measure>]
type A = UnitNames.ampere

/// The newton.
[<Measure>]
type N = UnitNames.newton

/// The joule.
[<Measure>]
type J = UnitNames.joule

/// The watt.
[<Measure>]
type W = UnitNames.watt

/// The pascal.
[<Measure>]
type Pa = UnitNames.pascal

/// The hertz.
[<Measure>]
type Hz = UnitNames.hertz

/// The coulomb.
[<Measure>]
type C = UnitNames.coulomb

/// The radian. Angle is a dimension, so an angular speed is not a frequency, and a torque is not an energy.
[<Measure>]
type rad

/// The newton meter as a torque, which is work for each angle.
[<Measure>]
type Nm = N m / rad

/// The kilogram square meter as a moment of inertia, which is torque for each angular acceleration.
[<Measure>]
type kgm2 = kg m^2 / rad^2
