// The engine's messages. In a key, {} is a blank; {1}, {2} and so on are those blanks in order.

/** Each sentence or phrase in src/. */
export const messages = {
  "{} is out of reach; the highest point is at {}": "{1} está fuera de alcance; el punto más alto está a {2}",
  "{} is out of reach; at this speed the greatest height is {}":
    "{1} está fuera de alcance; con esta rapidez la altura máxima es {2}",
  "{} is out of reach; at this speed the greatest range is {}":
    "{1} está fuera de alcance; con esta rapidez el alcance máximo es {2}",
  "with the measures that it uses, the formula is nested more than {} deep":
    "con las medidas que usa, la fórmula tiene más de {1} niveles",
  "a vector has three numbers, [x, y, z], and this has {}": "un vector tiene tres números, [x, y, z], y este tiene {1}",
  "this is a condition, where a number is needed; write if(condition, 1, 0)":
    "esto es una condición y hace falta un número; escribe if(condición, 1, 0)",
  "two vectors are multiplied with dot or cross": "dos vectores se multiplican con dot o cross",
  "nothing can be divided by a vector; divide by its norm": "no se puede dividir por un vector; divide por su norm",
  "{} cannot be raised to a power that changes": "{1} no se puede elevar a una potencia que cambia",
  "{} to {}": "de {1} a {2}",
  "{} takes {} argument{}, and has {}": "el número de argumentos de {1} debe ser {2}, y es {4}",
  "a mass": "una masa",
  "a length": "una longitud",
  "a time": "un tiempo",
  "a rate": "una frecuencia",
  "a speed": "una velocidad",
  "an acceleration": "una aceleración",
  "a momentum": "un momento lineal",
  "a force": "una fuerza",
  "an energy or a torque": "una energía o un torque",
  "a power": "una potencia",
  "a moment of inertia": "un momento de inercia",
  "a pure number or an angle": "un número puro o un ángulo",
  "a quantity in {}": "una magnitud en {1}",
  "expected 1, 2 or 3, which count from the least eigenvalue":
    "se esperaba 1, 2 o 3, contando desde el menor autovalor",
  "{} takes a pure number or an angle, and this is {}; scale it, as in 2 * t":
    "{1} toma un número puro o un ángulo, y esto es {2}; escálalo, como en 2 * t",
  "the formula is longer than the limit of {} characters": "la fórmula supera el límite de {1} caracteres",
  "a number has a decimal point and no comma; write one like 1234.5":
    "aquí un número lleva punto decimal y no coma; escríbelo como 1234.5",
  "this {} closes nothing": "este {1} no cierra nada",
  "an operator": "un operador",
  "the formula is nested deeper than the limit of {}": "la fórmula supera el límite de {1} niveles",
  "expected {}, but the formula ends": "se esperaba {1}, pero la fórmula termina",
  "write lbm for a pound of mass, or lbf for one of force":
    "escribe lbm para la libra de masa, o lbf para la de fuerza",
  ' Did you mean "{}"?': ' ¿Querías decir "{1}"?',
  '"{}" is not a unit, and a product is always written, as in {} * {}.{}':
    '"{1}" no es una unidad, y un producto siempre se escribe, como en {2} * {3}.{4}',
  "a unit follows a number, and a product is always written; write * 1 {} or * {}":
    "una unidad va tras un número, y un producto siempre se escribe; escribe * 1 {1} o * {2}",
  "a number has no space in it, and a product is always written":
    "un número no lleva espacios, y un producto siempre se escribe",
  "a product is always written; put * before {}": "un producto siempre se escribe; pon * antes de {1}",
  "expected {}, but found {}": "se esperaba {1}, pero hay {2}",
  "this can be read in two ways; write a decimal before the unit, or else {} / ({})":
    "esto se puede leer de dos formas; escribe un decimal antes de la unidad, o bien {1} / ({2})",
  "expected a word such as x or speed after this point": "se esperaba una palabra como x o speed tras este punto",
  "a closing )": "un ) de cierre",
  "it is empty; expected a number or a formula": "está vacío; se esperaba un número o una fórmula",
  "expected a number or a name, but the formula ends": "se esperaba un número o un nombre, pero la fórmula termina",
  "expected a number or a name, but found {}": "se esperaba un número o un nombre, pero hay {1}",
  "a comma or a closing {}": "una coma o un {1} de cierre",
  "a number": "un número",
  "a vector": "un vector",
  "a condition": "una condición",
  "; take its .x, .y, .z or norm": "; toma su .x, .y, .z o norm",
  "this is {}, where {} is needed{}": "esto es {1}, y hace falta {2}{3}",
  "this is {}, where {} is needed": "esto es {1}, y hace falta {2}",
  "{} does not go with {}": "{1} no es compatible con {2}",
  "the dimensions clash: {} and {}": "las dimensiones no coinciden: {1} y {2}",
  "{} cannot be part of a formula": "{1} no puede formar parte de una fórmula",
  "{} is not a finite number": "{1} no es un número finito",
  "this name has no closing quote": "a este nombre le falta la comilla de cierre",
  "the curve is not finite, or is too large": "la curva no es finita, o es demasiado grande",
  "the curve stays in one place, so it has no length": "la curva se queda en un punto, así que no tiene longitud",
  "the curve jumps by {} m; its parts must meet": "la curva da un salto de {1} m; sus partes deben unirse",
  "the curve turns back on itself in a cusp; end it there": "la curva retrocede en una cúspide; termínala ahí",
  "the curve bends too often or too sharply to follow with the limit of {} pieces":
    "la curva se dobla demasiado para seguirla con el límite de {1} tramos",
  "a curve goes through 2 to {} points, or at least 4 if the last is the first, and this has {}":
    "una curva pasa por entre 2 y {1} puntos, o al menos 4 si el último es el primero, y esta tiene {2}",
  "this point is the same as the one before it": "este punto es igual que el anterior",
  "a hull needs at least 4 points, but has {}": "una envolvente necesita al menos 4 puntos, pero tiene {1}",
  "a hull takes at most {} points, but has {}": "una envolvente admite como máximo {1} puntos, pero tiene {2}",
  "hull point {} is not finite, or is too large": "el punto {1} de la envolvente no es finito, o es demasiado grande",
  "the hull's points are all in one place, so it has no volume":
    "los puntos de la envolvente coinciden, así que no tiene volumen",
  "the hull's points lie on one line, so it has no volume":
    "los puntos de la envolvente están en una recta, así que no tiene volumen",
  "the hull's points lie in one plane, so it has no volume":
    "los puntos de la envolvente están en un plano, así que no tiene volumen",
  "the curve of a surface must lie in the x–z plane": "la curva de una superficie debe estar en el plano x–z",
  "the curve crosses the z axis that it is turned about, and its two sides differ; state only one":
    "la curva cruza el eje z en torno al que gira, y sus dos lados difieren; indica solo uno",
  "the curve lies along the z axis that it is turned about, so it makes no surface":
    "la curva está sobre el eje z en torno al que gira, así que no forma una superficie",
  "the curve crosses itself more than the limit of {} times":
    "la curva se corta a sí misma más del límite de {1} veces",
  "a curve has either a path, with its from and to, or points":
    "una curva tiene path, con su from y su to, o bien points",
  "missing; a path needs the values of s that it runs from and to":
    "falta; un path necesita los valores inicial y final de s",
  "this goes with a path, and not with points": "esto va con path, y no con points",
  "{} is also its from, so the curve has no length": "{1} es también su from, así que la curva no tiene longitud",
  "{} is not a number; write one like 1234.5, with no unit or comma":
    "{1} no es un número; escríbelo como 1234.5, sin unidad ni coma",
  "{} is not a number": "{1} no es un número",
  "{} is not a positive whole number that is small enough to count with":
    "{1} no es un entero positivo lo bastante pequeño para contar con él",
  "{} is not true or false": "{1} no es true ni false",
  "{} is not a string": "{1} no es un texto",
  "{} is longer than the limit of {} characters": "{1} supera el límite de {2} caracteres",
  "{} is not a name of 1 to {} bytes": "{1} no es un nombre de 1 a {2} bytes",
  "{} is not a list of {} numbers, {}": "{1} no es una lista de {2} números, {3}",
  "a flat list needs {} numbers for each item, and this has {} in all":
    "una lista plana necesita {1} números por elemento, y esta tiene {2} en total",
  "{} has zero length, so it cannot be normalised": "{1} tiene longitud cero, así que no se puede normalizar",
  "[low, high]": "[mínimo, máximo]",
  "{} is not three rows; state a single number as momentOfInertia":
    "{1} no son tres filas; indica un solo número como momentOfInertia",
  "{} is not three rows": "{1} no son tres filas",
  "{} is not a list": "{1} no es una lista",
  "{} cannot be saved as JSON": "{1} no se puede guardar como JSON",
  "nested more than {} deep": "tiene más de {1} niveles",
  "{} {} are more than the limit of {}": "{1} {2} superan el límite de {3}",
  '{} is not "{}"': '{1} no es "{2}"',
  "this follows from the other fields, and cannot be set": "esto se deduce de los otros campos y no se puede fijar",
  "{} (at character {} of {})": "{1} (en el carácter {2} de {3})",
  "rad/s or m/s": "rad/s o m/s",
  "N*m or N": "N*m o N",
  "missing; a wheel needs the axis that the string goes anticlockwise about":
    "falta; una rueda necesita el eje en torno al que la cuerda pasa en sentido antihorario",
  "missing; a stop with an axis is a wheel, and needs a radius":
    "falta; un punto de paso con eje es una rueda y necesita un radio",
  "rad or m": "rad o m",
  "missing; it is required": "falta; es obligatorio",
  "a {} joint has no such key; expected one of {}": "una unión {1} no tiene esa clave; se esperaba una de estas: {2}",
  "a string has from 2 to {} stops, and this has {}": "una cuerda tiene de 2 a {1} puntos de paso, y esta tiene {2}",
  "{} is not in the order [low, high]": "{1} no está en el orden [mínimo, máximo]",
  "a spring that acts one way has no hold on its ends across its line; expected axial":
    "un resorte que actúa en un solo sentido no sujeta sus extremos lateralmente; se esperaba axial",
  "each of position, velocity and acceleration follows from the others; state only one":
    "la posición, la velocidad y la aceleración se deducen unas de otras; indica solo una",
  "angularAcceleration follows from angularVelocity; state only one":
    "angularAcceleration se deduce de angularVelocity; indica solo una",
  "an action has exactly one of set, remove, add, impulse and stop; list each by itself":
    "una acción tiene exactamente uno de set, remove, add, impulse y stop; pon cada uno por separado",
  "this goes only with {}": "esto solo va con {1}",
  "missing; it is required with {}": "falta; es obligatorio con {1}",
  "{} is not a positive number": "{1} no es un número positivo",
  "{} is not zero or a positive number": "{1} no es cero ni un número positivo",
  "{} is not a whole number from {} to {}": "{1} no es un entero entre {2} y {3}",
  "{} is not a number from {} to {}": "{1} no es un número entre {2} y {3}",
  "{} groups are more than the limit of {}": "{1} grupos superan el límite de {2}",
  "{} formulas are more than the limit of {}": "{1} fórmulas superan el límite de {2}",
  "{} is not an object": "{1} no es un objeto",
  "unknown key; {}": "clave desconocida; {1}",
  "stated twice; keep one": "está indicado dos veces; deja una",
  "{} is not one of {}": "{1} no es uno de estos: {2}",
  "{} is unknown; {}": "no se conoce {1}; {2}",
  "{} is not a name or an id": "{1} no es un nombre ni un id",
  "{} is above staticFriction; expected at most {}": "{1} supera el rozamiento estático; se esperaba como máximo {2}",
  "{} is above the radius; expected at most {}": "{1} supera el radio; se esperaba como máximo {2}",
  '{} is not an object with a "type", one of {}': '{1} no es un objeto con un "type" de estos: {2}',
  "compounds are nested more than {} deep": "los compuestos tienen más de {1} niveles",
  "the list holds nothing solid; expected at least one entry":
    "la lista no contiene nada sólido; se esperaba al menos un elemento",
  "this row has {} numbers, and the first has {}": "esta fila tiene {1} números, y la primera tiene {2}",
  "each entry has {} numbers; expected 3": "cada entrada tiene {1} números; se esperaban 3",
  "{} numbers cannot be taken three at a time": "{1} números no se pueden tomar de tres en tres",
  "{} triangles are more than the limit of {}": "{1} triángulos superan el límite de {2}",
  "missing; without them every three points make one, and there are {} points":
    "faltan; sin ellos cada tres puntos forman uno, y hay {1} puntos",
  "{} is not the index of a point; expected a whole number from 0 to {}":
    "{1} no es el índice de un punto; se esperaba un número entero de 0 a {2}",
  "{} is not the length of the rows, which is {}": "{1} no es la longitud de las filas, que es {2}",
  "missing; {} heights make no square grid, so state how many are in a row":
    "falta; {1} alturas no forman una cuadrícula cuadrada, así que indica cuántas hay en una fila",
  "{} heights in rows of {} make no grid; expected whole rows, and at least 2 by 2":
    "{1} alturas en filas de {2} no forman una cuadrícula; se esperaban filas completas, y al menos 2 por 2",
  "a mesh or a heightfield cannot be part of a compound; give it a fixed body of its own":
    "una malla o un mapa de alturas no puede ser parte de un compuesto; dale un cuerpo fijo propio",
  "a mesh or a heightfield has no inside, so its body must be fixed or have a motion; for one that moves freely, use a hull or a compound of hulls":
    "una malla o un mapa de alturas no tiene interior, así que su cuerpo debe ser fijo o tener motion; para uno que se mueva libremente, usa un hull o un compound de varios hull",
  "{} points and parts are more than the limit of {}": "{1} puntos y partes superan el límite de {2}",
  "a fixed thing never moves; to drive it, put this under motion":
    "un objeto fijo nunca se mueve; para imponerle un movimiento, pon esto dentro de motion",
  "the rest of this motion already says where it goes; state only one":
    "el resto de este movimiento ya dice adónde va; indica solo uno",
  "only a particle or a body can head for a target": "solo una partícula o un cuerpo puede dirigirse a un destino",
  "{} is a particle, and never rotates": "{1} es una partícula y nunca gira",
  "{} is moved by forces; to move it from code, make it fixed or give it an empty motion":
    "a {1} lo mueven las fuerzas; para moverlo desde el código, hazlo fijo o dale un motion vacío",
  "{} is listed twice; keep one": "{1} aparece dos veces; deja solo uno",
  "a motor with a target chooses its own speed; to limit that, state maxSpeed":
    "un motor con target elige su propia velocidad; para limitarla, indica maxSpeed",
  "missing; maxSpeed is for a motor that goes to a target": "falta; maxSpeed es para un motor que va hacia un target",
  "{} is half a turn or more; expected radians, below pi":
    "{1} es media vuelta o más; se esperaban radianes, menos de pi",
  "{} spans over three quarters of a turn; expected radians":
    "{1} abarca más de tres cuartos de vuelta; se esperaban radianes",
  "a plane moves only if it has a motion; put this under motion":
    "un plano solo se mueve si tiene motion; pon esto dentro de motion",
  "a particle never rotates; expected its position, velocity or acceleration":
    "una partícula nunca gira; se esperaba su posición, velocidad o aceleración",
  "this body has an inertia too; state only one": "este cuerpo tiene también inertia; indica solo uno",
  "{} is not symmetric": "{1} no es simétrica",
  "no body has the principal moments {}; each must be from zero to the sum of the other two":
    "ningún cuerpo tiene los momentos principales {1}; cada uno debe estar entre cero y la suma de los otros dos",
  'did you mean "{}"? Expected one of {}': '¿querías decir "{1}"? Se esperaba uno de estos: {2}',
  "a revolved surface goes all the way round, and has no width":
    "una superficie de revolución da la vuelta entera y no tiene anchura",
  "{} is not a number, a formula, or a list of three for a vector":
    "{1} no es un número, una fórmula ni una lista de tres para un vector",
  "the scene's text is {} bytes, more than the limit of {} MB":
    "el texto de la escena ocupa {1} bytes, más que el límite de {2} MB",
  "{}: this is not UTF-8 or UTF-16 text; save the file as UTF-8":
    "{1}: esto no es texto UTF-8 ni UTF-16; guarda el archivo como UTF-8",
  "the text is empty; expected a scene, which starts with {":
    "el texto está vacío; se esperaba una escena, que empieza por {",
  "{}: expected a scene, which is a JSON object and starts with {, but found {}":
    "{1}: se esperaba una escena, que es un objeto JSON y empieza por {, pero hay {2}",
  "line {}, column {}": "línea {1}, columna {2}",
  "the text ends too soon, as if cut short; expected {}":
    "el texto termina demasiado pronto, como si estuviera cortado; se esperaba {1}",
  '; use straight double quotes (") in place of curly quotes':
    '; usa comillas dobles rectas (") en vez de tipográficas',
  '; use double quotes (") in place of single quotes': '; usa comillas dobles (") en vez de simples',
  "; use the keyboard's hyphen (-) as a minus sign": "; usa el guion del teclado (-) como signo menos",
  "expected {}, but found {} (U+{}){}": "se esperaba {1}, pero hay {2} (U+{3}){4}",
  "this comment is never closed with */": "este comentario no se cierra con */",
  "nothing after the scene's last }": "el final tras la última } de la escena",
  "a comma or ]": "una coma o ]",
  "a comma or }": "una coma o }",
  "a key in double quotes (a number takes a decimal point and no comma)":
    "una clave entre comillas dobles (aquí un número lleva punto decimal y no coma)",
  "a key in double quotes": "una clave entre comillas dobles",
  "a colon": "el signo de dos puntos",
  "more than {} values in one object": "hay más de {1} valores en un objeto",
  "a value": "un valor",
  "{} is not a number, true, false or null; text needs double quotes":
    "{1} no es un número, true, false ni null; un texto necesita comillas dobles",
  "a closing quote": "una comilla de cierre",
  'this string is not closed on its line with a straight quote (")':
    'este texto no se cierra en su línea con una comilla recta (")',
  "this is not an escape; write a backslash as \\\\":
    "esto no es una secuencia de escape; escribe la barra inversa como \\\\",
  "{} is newer than this release, which reads version {}; update kinelab":
    "{1} es posterior a este kinelab, que lee la versión {2}; actualízalo",
  "{} is not a format version; expected 1 to {}": "{1} no es una versión del formato; se esperaba de 1 a {2}",
  "missing; it says what to vary, and until when": "falta; dice qué variar y hasta cuándo",
  "there are {} unknowns; expected 1 to the limit of {}": "hay {1} incógnitas; se esperaba entre 1 y el límite de {2}",
  "{} unknowns and {} conditions": "incógnitas: {1}, condiciones: {2}",
  "there are {}; expected as many equations as unknowns, or one unknown and one inequality":
    "{1}; se esperaban tantas ecuaciones como incógnitas, o una incógnita y una desigualdad",
  "with {}: {}": "con {1}: {2}",
  "{} from {} to {}": "{1} de {2} a {3}",
  "the nearest was {}, where {} is {} against {}": "lo más cercano fue {1}, donde {2} vale {3} frente a {4}",
  "the condition never holds": "la condición nunca se cumple",
  "no run succeeds, as {}": "ninguna simulación sale bien: {1}",
  "the conditions have no value at the end of any run; does the moment that they wait for come?":
    "las condiciones no tienen valor al final de ninguna simulación; ¿llega el suceso que esperan?",
  "there is no solution in range, for {}: {}": "no hay solución en el intervalo, para {1}: {2}",
  "its run has reached only t = {} s; run it to its end":
    "su simulación solo ha llegado a t = {1} s; ejecútala hasta el final",
  "the search is not over; it waits for the result of a trial":
    "la búsqueda no ha terminado; espera el resultado de un intento",
  "the search is over, and wants no more trials": "la búsqueda ha terminado y no necesita más intentos",
  "this is not the trial's world, in which {} is {}": "este no es el mundo del intento, en el que {1} vale {2}",
  "narrow the ranges, or shorten the run": "estrecha los intervalos o acorta la simulación",
  "no solution was found within the limit on its work; {}. The last trial was with {}{}":
    "no se ha hallado solución dentro del límite de trabajo; {1}. El último intento fue con {2}{3}",
  "a function or an object": "una función o un objeto",
  "state either a point, or a shape and its position":
    "indica un punto (point), o bien una forma (shape) y su posición (position)",
  "a mesh or a heightfield cannot be the shape of a query; use a hull or a compound of hulls":
    "una malla o un campo de alturas no puede ser la forma de una consulta; usa una envolvente (hull) o un compuesto de envolventes",
  "a Uint32Array": "un Uint32Array",
  "a Float64Array or a Float32Array": "un Float64Array o un Float32Array",
  "its length {} is too short; expected at least {}": "su longitud {1} es demasiado corta; se esperaba al menos {2}",
  "this object": "este objeto",
  "{} is not {}": "{1} no es {2}",
  "a string": "un texto",
  '"thing" or "value"': '"thing" o "value"',
  "a view is 17 finite numbers, for a canvas of at most 8K":
    "una vista son 17 números finitos, para un lienzo de 8K como máximo",
  "a palette is 14 colours": "una paleta son 14 colores",
  "this search was freed, and cannot be used any more": "esta búsqueda se ha liberado y ya no se puede usar",
  "expected { all: true } or { all: false }": "se esperaba { all: true } o { all: false }",
  "{} is not 1 or more": "{1} no es 1 o más",
  "{} is not a scene object, its JSON text or a file's bytes":
    "{1} no es un objeto de escena, su texto JSON ni los bytes de un archivo",
  "the scene has more than the limit of {} values": "la escena supera el límite de {1} valores",
  "this world was freed, and cannot be used any more": "este mundo se ha liberado y ya no se puede usar",
  "this world is in the middle of another call": "este mundo está en mitad de otra llamada",
  "this is not a setting; add, set or remove each {}": "esto no es un ajuste; añade, cambia o quita cada {1}",
  "a Uint8Array or an ArrayBuffer": "un Uint8Array o un ArrayBuffer",
  "{} bytes are more than the limit of {} MB": "{1} bytes superan el límite de {2} MB",
  "{} is also the id of {}[{}]": "{1} es también el id de {2}[{3}]",
  "one step of this scene would take many seconds, so it cannot run in real time; use fewer substeps or things, or for many attracting masses set gravitation.theta":
    "un paso de esta escena tardaría muchos segundos, así que no puede ir en tiempo real; usa menos subpasos u objetos o, si hay muchas masas que se atraen, fija gravitation.theta",
  "within the next step, {}": "dentro del próximo paso, {1}",
  "the motion of {} would no longer be finite": "el movimiento de {1} dejaría de ser finito",
  "{} moves too fast to follow through one step; shorten the timestep, or if point masses collide give them a radius or some softening":
    "{1} va demasiado rápido para seguirlo durante un paso; acorta el paso de tiempo o, si chocan masas puntuales, dales un radio o algo de suavizado",
  "too many boxes, cylinders or hulls lie inside each other; spread them out":
    "hay demasiadas cajas, cilindros o envolventes unos dentro de otros; sepáralos",
  "more than {} pairs of things are close enough to touch; spread them out":
    "más de {1} pares de objetos están tan cerca que pueden tocarse; sepáralos",
  "; it is under {}": "; está sometido a {1}",
  "the world stopped at t = {} s: {}.{}": "el mundo se ha detenido en t = {1} s: {2}.{3}",
  "this is not a setting; only a whole scene can say where its run has got to":
    "esto no es un ajuste; solo una escena entera puede decir por dónde va su simulación",
  "{} is not a plane, a particle, a body or a surface":
    "{1} no es un plano, una partícula, un cuerpo ni una superficie",
  "{} is on both sides; expected something else for it to touch":
    "{1} está en ambos lados; se esperaba otra cosa a la que tocar",
  "{} and {} are already a pair": "{1} y {2} ya forman un par",
  "by s = {} it has switched from one case to another more than the limit of {} times":
    "hasta s = {1} ha pasado de un caso a otro más del límite de {2} veces",
  "no surface or wire has the id {}": "ninguna superficie ni alambre tiene el id {1}",
  "at s = {}, ": "en s = {1}, ",
  "near this point, ": "cerca de este punto, ",
  "{} is not a new id, and ids are never reused; state none, or one from {} up":
    "{1} no es un id nuevo, y los id no se reutilizan; no indiques ninguno, o uno a partir de {2}",
  "there is no id left; the highest is {}": "no quedan id; el mayor es {1}",
  "there is already a {}; expected a unique name": "ya existe {1}; se esperaba un nombre único",
  "this world's names take more than the limit of {} MB": "los nombres de este mundo superan el límite de {1} MB",
  "{} is not {}; an id cannot be changed": "{1} no es {2}; un id no se puede cambiar",
  "it cannot become a {}": "no se puede convertir en {1}",
  "given another type": "cambiar de tipo",
  "it cannot be {} while its own formula names it; write self there":
    "no se puede {1} mientras su propia fórmula lo nombre; escribe ahí self",
  "it cannot be {} while it is in one of the materialPairs; take that out first":
    "no se puede {1} mientras esté en uno de los materialPairs; quita eso primero",
  "{} is too large: the energy would not be finite": "{1} es demasiado grande: la energía no sería finita",
  '"{}" could be a unit or the parameter of that name. For the parameter write " {} {}", with the spaces; for the unit, give the parameter a unit of its own or another name':
    '"{1}" podría ser una unidad o el parámetro con ese nombre. Para el parámetro escribe " {2} {3}", con los espacios; para la unidad, da al parámetro una unidad propia u otro nombre',
  "this is not a number that a formula can stand for": "esto no es un número que se pueda dar con una fórmula",
  "{} formulas in one definition are more than the limit of {}":
    "{1} fórmulas en una definición superan el límite de {2}",
  "{} comes to {}, which is not a finite number": "{1} da {2}, que no es un número finito",
  "a world follows at most {} formulas": "un mundo sigue como máximo {1} fórmulas",
  "{} is not a finite number at this time": "{1} no es un número finito en este instante",
  "this is not a parameter that is a number{}": "esto no es un parámetro numérico{1}",
  '; did you mean "{}"?': '; ¿querías decir "{1}"?',
  "its range is empty; expected two different values, [from, to]":
    "su intervalo está vacío; se esperaban dos valores distintos, [desde, hasta]",
  'after a number, s is the unit second. For the place along the path write " * s", and for seconds "sec"':
    'tras un número, s es la unidad segundo. Para el lugar en la trayectoria escribe " * s", y para segundos, "sec"',
  "this is no value by itself; it is a source, as in force(ball, {})":
    "esto no es un valor por sí solo; es un origen de fuerza, como en force(ball, {1})",
  "this is no value by itself; read something of it, as in {}.{}":
    "esto no es un valor por sí solo; lee algo de ello, como en {1}.{2}",
  "a product is always written; put * after {}": "un producto siempre se escribe; pon * después de {1}",
  'unknown function "log"; write ln(x), or ln(x) / ln(10) for base ten':
    'función desconocida "log"; escribe ln(x), o ln(x) / ln(10) para base diez',
  'unknown function "{}"; did you mean "{}"?': 'función desconocida "{1}"; ¿querías decir "{2}"?',
  'unknown name "{}": no moment is called that{}': 'nombre desconocido "{1}": ningún suceso se llama así{2}',
  "no moment is called {}": "ningún suceso se llama {1}",
  "this happens between a body that is a sensor, and a particle, a body, a plane or a surface":
    "esto ocurre entre un cuerpo que es un sensor y una partícula, un cuerpo, un plano o una superficie",
  "this happens between a particle or a body, and another, a plane or a surface":
    "esto ocurre entre una partícula o un cuerpo y otro, un plano o una superficie",
  "this happens between a particle or a body, and another, a plane, a surface, a rope, a string or a wire":
    "esto ocurre entre una partícula o un cuerpo y otro, un plano, una superficie, una soga, una cuerda o un alambre",
  "the same thing is on both sides; expected something else for it to touch":
    "el mismo objeto está en ambos lados; se esperaba otra cosa a la que tocar",
  "a vector has three numbers": "un vector tiene tres números",
  "with those before it, this takes more than the limit of {} operations":
    "junto con las anteriores, supera el límite de {1} operaciones",
  "{} is a thing, where a value is needed; read something of it, as in {}.position":
    "{1} es un objeto, y hace falta un valor; lee algo de él, como en {2}.position",
  " A unit follows its number, with no space or bracket in it, as in 3 kg*m/s^2":
    " Una unidad va tras su número, sin espacios ni paréntesis dentro, como en 3 kg*m/s^2",
  'unknown name "{}": it is not a number, a parameter or a measure; did you mean "{}"?{}':
    'nombre desconocido "{1}": no es un número, un parámetro ni una medida; ¿querías decir "{2}"?{3}',
  "these measures are defined in a circle: {}": "estas medidas se definen en círculo: {1}",
  'in the measure "{}": {}': 'en la medida "{1}": {2}',
  "these parameters are defined in a circle: {}": "estos parámetros se definen en círculo: {1}",
  '"{}" cannot be a name, since formulas use it for something else; choose another':
    '"{1}" no puede ser un nombre, porque las fórmulas lo usan para otra cosa; elige otro',
  "this name is taken by {}; a formula could not tell them apart":
    "este nombre ya lo usa {1}; una fórmula no podría distinguirlos",
  "this comes to {}, which is not a finite number": "esto da {1}, que no es un número finito",
  '{} has no "{}"; did you mean "{}"? It has {}': '{1} no tiene "{2}"; ¿querías decir "{3}"? Tiene {4}',
  "{} has nothing to read; use force(on, source)": "{1} no tiene nada que leer; usa force(objeto, origen)",
  "{} is not the name of a thing": "{1} no es el nombre de un objeto",
  "there is no self here; name the thing that is meant": "aquí no hay self; nombra el objeto al que te refieres",
  'unknown name "{}": no thing is called that{}': 'nombre desconocido "{1}": ningún objeto se llama así{2}',
  "{} is not an id; expected a whole number": "{1} no es un id; se esperaba un entero",
  "no thing has the id {}": "ningún objeto tiene el id {1}",
  "{} is not a kind of force; expected one of {}": "{1} no es un tipo de fuerza; se esperaba uno de estos: {2}",
  "{} A source is a thing, or one of {}": "{1} Un origen es un objeto, o uno de estos: {2}",
  "{} is a {}, where a particle or a body is needed": "{1} es de tipo {2}, y hace falta una partícula o un cuerpo",
  "the {} {}": "{1} {2}",
  "a quaternion": "un cuaternión",
  "{} is not a string; a spring, a rod or a rope has one .tension":
    "{1} no es una cuerda; un resorte, una varilla o una soga tiene una sola .tension",
  "{} is not the number of a stretch; expected a whole number from 1 to {}":
    "{1} no es el número de un tramo; se esperaba un entero de 1 a {2}",
  "a point": "un punto",
  "this field cannot be live, so it may use only numbers and parameters":
    "este campo no puede cambiar durante la simulación, así que solo puede usar números y parámetros",
  "a motion is a formula of t and parameters alone": "un movimiento impuesto es una fórmula solo de t y de parámetros",
  "a mass cannot depend on a mass": "una masa no puede depender de una masa",
  "a live formula may read t, positions and velocities, and not forces, accelerations or the past":
    "una fórmula que cambia con la simulación puede leer t, posiciones y velocidades, pero no fuerzas, aceleraciones ni el pasado",
  "it lasts only an instant, so it belongs in a moment's when":
    "solo dura un instante, así que va en el when de un suceso",
  "{} cannot be used here: {}": "{1} no se puede usar aquí: {2}",
  "{} is not a joint; a gear joins the hinges or sliders that things move on":
    "{1} no es una unión; un engranaje une las bisagras o los rieles en que se mueven los objetos",
  "{} is a {} joint, with no one axis to turn about or slide along; expected a hinge or a slider":
    "{1} es una unión {2}, sin un único eje para girar o deslizar; se esperaba una bisagra o un riel",
  "{} holds a particle, which never rotates; put it on a body":
    "{1} sujeta una partícula, que nunca gira; ponla en un cuerpo",
  "{} is on both sides; expected another hinge or slider":
    "{1} está en ambos lados; se esperaba otra bisagra u otro riel",
  "a gear cannot be on itself; expected another hinge or slider":
    "un engranaje no puede estar sobre sí mismo; se esperaba otra bisagra u otro riel",
  "the gear {} is on it, so it must stay a hinge or a slider":
    "tiene el engranaje {1}, así que debe seguir siendo una bisagra o un riel",
  "{} never rotates, so a torsion spring has nothing to turn":
    "{1} nunca gira, así que un resorte de torsión no tiene nada que girar",
  "{} needs a body, but {} never rotates; expected [0,0,0]":
    "{1} necesita un cuerpo, pero {2} nunca gira; se esperaba [0,0,0]",
  "{} is not the id of anything in this world; was it removed?":
    "{1} no es el id de nada en este mundo; ¿se ha quitado?",
  "{} is not the name of anything in this world": "{1} no es el nombre de nada en este mundo",
  "{} is not a particle or a body": "{1} no es una partícula ni un cuerpo",
  "{} is at both ends; expected another particle or body":
    "{1} está en ambos extremos; se esperaba otra partícula u otro cuerpo",
  "point masses have no volume; state each one's mass":
    "las masas puntuales no tienen volumen; indica la masa de cada una",
  "point masses": "masas puntuales",
  "its parts have masses of their own; state only those": "sus partes tienen masa propia; indica solo esas",
  "a thin shape has no volume; state its mass": "una forma delgada no tiene volumen; indica su masa",
  "{} is not the {} that follows from its {}; state only one":
    "{1} no es el {2} que se deduce de: {3}; indica solo uno",
  "too small or too large to compute with": "es demasiado pequeño o demasiado grande para calcular con él",
  "the run has reached only t = {} s within the limit on its work; shorten the duration, lengthen the timestep, or see that the moment which stops it comes":
    "la simulación solo ha llegado a t = {1} s dentro del límite de trabajo; acorta la duración, alarga el paso de tiempo o comprueba que llega el suceso que la detiene",
  "this run has no end; state a duration, or a moment that stops it":
    "esta simulación no tiene final; indica una duración o un suceso que la detenga",
  "{} steps are more than the limit on a run's work; shorten it, or lengthen the timestep":
    "{1} pasos superan el límite de trabajo de una simulación; acórtala o alarga el paso de tiempo",
  "every mass is zero; expected at least one part to have some":
    "todas las masas son cero; al menos una parte debe tener masa",
  '"points" have no density, so they cannot be part of a compound unless each other part has a mass; expected a solid':
    '"points" no tiene densidad, así que solo puede ser parte de un compuesto si cada una de las otras partes tiene masa; se esperaba un sólido',
  "missing; another part has a mass, so each needs one": "falta; otra parte tiene masa, así que todas la necesitan",
  "missing; this part is thin and has no volume, so each part needs a mass":
    "falta; esta parte es delgada y no tiene volumen, así que cada parte necesita una masa",
  "it is damaged or cut short": "está dañado o cortado",
  "these {} bytes are not a kinelab snapshot, or its start is damaged":
    "estos {1} bytes no son una instantánea de kinelab, o su comienzo está dañado",
  "version {} is newer than this release, which reads version {}; update kinelab":
    "la versión {1} es posterior a este kinelab, que lee la versión {2}; actualízalo",
  "the world": "este mundo",
  "{} with {}": "{1} con {2}",
  "the formula {} of {}": "la fórmula {1} de {2}",
  "a finite, positive number": "un número finito y positivo",
  "a number from {} to {}": "un número entre {1} y {2}",
  "a finite number that is not negative": "un número finito no negativo",
  "finite, with a finite rate of change": "finito, con un ritmo de cambio finito",
  "{} at t = {} s": "{1} en t = {2} s",
  "{} cannot be {} while {} uses it; change that first": "{1} no se puede {2} mientras lo use {3}; cambia eso primero",
  "the two wheels overlap or share an axle, so no straight line runs from one rim to the other that way round":
    "las dos ruedas se solapan o comparten eje, así que ninguna recta va de un borde al otro en ese sentido",
  "seen along the wheel's axis the point lies on or within its rim, so no tangent reaches it":
    "visto según el eje de la rueda, el punto está en su borde o dentro, así que ninguna tangente llega a él",
  "the string cannot be threaded to here from the stop before: {}":
    "la cuerda no se puede pasar hasta aquí desde el punto anterior: {1}",
  "this body has no moment of inertia about the axis, so it cannot turn; for a light pulley put the wheel on the world or on a particle":
    "este cuerpo no tiene momento de inercia respecto al eje, así que no puede girar; para una polea ligera, pon la rueda en el mundo o en una partícula",
  "{} is too short to be threaded: its stops on the world alone take {}":
    "{1} es demasiado poco para pasar la cuerda: solo sus puntos fijos al mundo ya ocupan {2}",
  "only a body's wheel between two stops holds slack back; state a longer length":
    "solo la rueda de un cuerpo entre dos puntos de paso retiene la holgura; indica una longitud mayor",
  "every stop is on the world; expected one that is on a particle or a body":
    "todos los puntos de paso están en el mundo; se esperaba uno en una partícula o un cuerpo",
  "only an end has this, and only beside a wheel that the string passes over":
    "esto solo lo tiene un extremo, y solo junto a una rueda por la que pasa la cuerda",
  "A group of touching things was too large to solve exactly.":
    "Un grupo de objetos en contacto era demasiado grande para resolverlo con exactitud.",
  "A group had too many impacts to follow one at a time.":
    "Un grupo tuvo demasiados impactos para seguirlos uno a uno.",
  "Some contacts or joints were not solved to full precision.":
    "Algunos contactos o uniones no se resolvieron con toda la precisión.",
  "Overlapping things were moved apart.": "Se separaron objetos que se solapaban.",
  "Contacts in a large group saw its springs or gravitation as steady over a substep.":
    "Los contactos de un grupo grande tomaron sus resortes o su gravitación como constantes durante un subpaso.",
  "Gravitation from distant groups of masses was lumped together.":
    "Se agrupó la gravitación de grupos de masas lejanos.",
  "A group with many impacts dropped its smallest bounces.":
    "Un grupo con muchos impactos omitió sus rebotes más pequeños.",
  "Conditions or measures changed too often to be timed exactly.":
    "Las condiciones o las medidas cambiaron demasiado a menudo para situarlas con exactitud en el tiempo.",
  "A frame's steps are too much work, so the world runs slower than its timeScale.":
    "Los pasos de un fotograma son demasiado trabajo, así que el mundo va más lento que su timeScale.",
  "has too much drag": "tiene demasiado arrastre",
  "is too stiff": "tiene demasiada rigidez",
  ", which is over the limit unless the timestep is shorter":
    ", lo que supera el límite salvo que se acorte el paso de tiempo",
  'The {} {} for this integrator, so its motion will be far off. Use the integrator "auto", or {} substeps{}.':
    '{1} {2} para este integrador, así que su movimiento será muy inexacto. Usa el integrador "auto", o {3} subpasos{4}.',
  " (at [{}, {}, {}])": " (en [{1}, {2}, {3}])",
  "{} is not an object with lists of things": "{1} no es un objeto con listas de cosas",
  "{} has no finite value then": "{1} no tiene entonces un valor finito",
  "this is a number, where a vector is needed": "esto es un número, y hace falta un vector",
  "{} is not a unit; expected one like m, km/h or kg*m^2":
    "{1} no es una unidad; se esperaba una como m, km/h o kg*m^2",
  "{} actions are more than the limit of {}": "{1} acciones superan el límite de {2}",
  "expected the kind of each thing, one of {}": "se esperaba el tipo de cada objeto, uno de estos: {1}",
  "{} reads the past, which this world has not kept, since it was edited or restored or has over {} things; list it under measures before the run":
    "{1} lee el pasado, que este mundo no ha guardado porque se ha editado o restaurado o tiene más de {2} objetos; inclúyelo en measures antes de la simulación",
  "this could not be done at t = {} s, so the world stopped: {}":
    "esto no se ha podido hacer en t = {1} s, así que el mundo se ha detenido: {2}",
  "switches flip": "las condiciones se alternan",
  "the moments {} set each other off": "los sucesos {1} se desencadenan entre sí",
  "the world stopped at t = {} s: {} without end": "el mundo se ha detenido en t = {1} s: {2} sin fin",
  "{} cannot stick to {}, which has a motion; drive a box in its place, or give the plane sticky: false":
    "{1} no se puede pegar a {2}, que tiene un movimiento impuesto; mueve una caja en su lugar, o da al plano sticky: false",
  "it has a corner at [{}, {}, {}], which no bead can pass; round that off":
    "tiene una esquina en [{1}, {2}, {3}] por la que no puede pasar ninguna cuenta; redondéala",
};

/** The kinds of thing, which stand alone or before a name. */
export const kinds = {
  particle: "partícula",
  body: "cuerpo",
  plane: "plano",
  surface: "superficie",
  spring: "resorte",
  joint: "unión",
  force: "fuerza",
  object: "objeto",
};

/** Single words that fill a blank, and those that join a list. */
export const words = {
  removed: "quitar",
  renamed: "renombrar",
  density: "densidad",
  parts: "partes",
  "{} ({})": "{1} ({2})",
  "a function": "una función",
  "{} and {}": "{1} y {2}",
  "{} or {}": "{1} o {2}",
};
