export const stage = {
  "stage.loading": "Cargando…",
  "stage.label": "Simulación",
  "stage.keys":
    "Espacio reproduce o pausa, el punto avanza un paso, R reinicia, V cambia la vista, más y menos hacen zoom, Alt y las flechas mueven la vista, los corchetes seleccionan, y W, A, S y D empujan lo seleccionado.",
  "stage.lagging": "Este dispositivo no da abasto: va al {percent} % de la velocidad",
  "stage.selected": "Selección: {name}",
  "stage.object": "objeto {id}",

  "warning.stiffSpring":
    "Un resorte es demasiado rígido para este integrador, así que el movimiento será muy inexacto.",
  "warning.strongDrag":
    "El arrastre es demasiado fuerte para este integrador, así que el movimiento será muy inexacto.",
  "warning.cure": "Cambiar a Automático",

  "approximate.all": "Estos números son aproximados.",
  "approximate.after": "Los números posteriores a {time} son aproximados.",
  "approximate.why": "¿Por qué?",
  "approximate.largeIsland":
    "Hay demasiados objetos en contacto o unidos para un cálculo exacto. El movimiento es realista, pero no coincidirá con una fórmula.",
  "approximate.overBudget":
    "Han pasado demasiadas cosas a la vez para seguir cada impacto. El movimiento es realista, pero no coincidirá con una fórmula.",
  "approximate.coarseTiming":
    "Las condiciones o las medidas han cambiado demasiado a menudo para situarlas con exactitud en el tiempo.",
  "approximate.hurried": "Ha habido tantos impactos que se han omitido los rebotes más pequeños.",
  "approximate.unconverged":
    "Algunas fuerzas de contacto o de unión no se han podido hallar con exactitud, como ocurre cuando unas uniones se oponen a otras.",
  "approximate.overlapRemoved": "Se han separado objetos que se solapaban, algo que no ha hecho ninguna fuerza real.",
  "approximate.steadyCoupling":
    "Donde había contacto, la fuerza de muchos resortes o masas se ha tomado como constante por un momento.",
  "approximate.barnesHut": "Las masas lejanas se han agrupado para calcular su gravedad.",

  "view.label": "Vista",
  "view.side": "Lateral",
  "view.3d": "3D",
  "view.zoomIn": "Acercar",
  "view.zoomOut": "Alejar",
  "view.home": "Encuadrar la escena",
  "view.trails": "Estelas",

  "mode.label": "Qué hace arrastrar",
  "mode.look": "Desplazar u orbitar",
  "mode.launch": "Lanzar",

  "launch.hint": "Arrastra hacia atrás y suelta",
  "launch.hintMore": "o agarra cualquier cosa y lánzala",
  "launch.hint3d": "Arrastra con el botón derecho, o elige la mano, para orbitar",
  "launch.keys": "Las flechas apuntan, Mayús y las flechas mueven el lanzador, Intro lanza.",
  "launch.shape": "Qué lanzar",
  "launch.aim": "{speed} a {angle}",
  "launch.apex": "cima {height}",
  "launch.drop": "caída {height}",
  "launch.height": "altura {height}",
  "launch.hits": "choca con {name} tras {range}",
  "launch.blocked": "se detiene tras {range}",
  "launch.range": "alcance {range}",
  "launch.landed": "cayó a {range}",
  "launch.predicted": "fórmula {range}",
  "launch.done": "Lanzamiento: {aim}",

  "shape.particle": "Partícula",
  "shape.sphere": "Bola",
  "shape.box": "Caja",
  "shape.capsule": "Cápsula",
  "shape.cylinder": "Cilindro",
  "shape.cone": "Cono",
  "shape.rod": "Barra delgada",
  "shape.hoop": "Aro",
  "shape.ring": "Anillo",
  "shape.shell": "Cascarón",
  "shape.heightfield": "Terreno",
  "shape.mesh": "Malla",
  "shape.hull": "Roca",
  "shape.compound": "Martillo",
  "shape.points": "Mancuerna",

  "instrument.toolbar": "Instrumentos",
  "instrument.close": "Cerrar {name}",
  "instrument.subject": "Qué medir",
  "instrument.noSubject": "Todavía no hay nada que medir.",
  "instrument.forces": "Fuerzas",
  "instrument.arrows": "Flechas de movimiento",
  "instrument.readouts": "Lecturas",
  "instrument.energy": "Energía",
  "instrument.plot": "Gráfica",
  "instrument.timeline": "Línea de tiempo",
  "instrument.ruler": "Regla",
  "instrument.protractor": "Transportador",
  "instrument.stopwatch": "Cronómetro",
  "instrument.probe": "Sonda de estela",
  "instrument.strobe": "Estroboscopio",
  "instrument.ghost": "Simulación anterior",

  "handle.help":
    "Arrastra o usa las flechas. Suéltalo en el centro de un objeto, o pulsa Intro para el seleccionado, y lo seguirá.",
  "handle.stuck": "Siguiendo a {name}.",

  "ruler.from": "Inicio de la regla",
  "ruler.to": "Final de la regla",

  "protractor.at": "Vértice del transportador",
  "protractor.from": "Primer brazo del transportador",
  "protractor.to": "Segundo brazo del transportador",

  "stopwatch.start": "Iniciar",
  "stopwatch.stop": "Detener",
  "stopwatch.lap": "Vuelta",
  "stopwatch.zero": "A cero",
  "stopwatch.atImpact": "Detener en el próximo impacto",
  "stopwatch.atImpactOf": "Detener en el próximo impacto de {name}",
  "stopwatch.stoppedBy": "Detenido por el impacto de {a} con {b}.",
};
