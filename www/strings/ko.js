// Korean, written by a model. Terms follow the Korean school curriculum. Keys and sections mirror en.js.

/** @type {Record<keyof typeof import("./en.js").en, string>} */
export const ko = {
  // The site
  "site.title": "kinelab: 역학 실험실",
  "site.tagline": "던져 보고, 숫자로 확인하세요.",
  "nav.label": "사이트",
  "nav.play": "놀이터",

  // Failures
  "error.heading": "시뮬레이션을 실행할 수 없습니다",
  "error.notBuilt":
    "pkg/ 폴더에 엔진이 없습니다. “npm start” 또는 “wasm-pack build --target web”을 실행한 뒤 페이지를 새로 고치세요.",
  "error.noWasm":
    "브라우저가 엔진 실행을 거부했습니다. SIMD를 지원하는 WebAssembly와 'wasm-unsafe-eval'을 허용하는 페이지 정책이 필요합니다. {cause}",
  "error.noPage": "“{page}” 페이지가 없습니다.",
  "error.noLesson": "“{lesson}” 수업이 없습니다.",
  "error.fetch": "{src}에서 장면을 가져오지 못했습니다: {cause}",
  "error.json": "장면이 올바른 JSON이 아닙니다: {cause}",
  "error.view": "{path}: 값이 {value}입니다. 필요한 값: {expected}",
  "error.dismiss": "닫기",
  "expected.number": "숫자",
  "expected.positive": "양수",
  "expected.vector": "숫자 세 개",
  "expected.size": "양수 두 개",
  "expected.mode": "“side” 또는 “3d”",
  "expected.color": "색",
  "expected.trails": "true, false 또는 이름 목록",

  // The stage
  "stage.loading": "불러오는 중…",
  "stage.label": "시뮬레이션",
  "stage.keys":
    "스페이스는 재생과 일시 정지, 마침표는 한 단계 진행, R은 처음으로, V는 시점 전환, 더하기와 빼기는 확대와 축소, Alt와 화살표는 화면 이동, 대괄호는 선택, W, A, S, D는 선택한 물체 밀기입니다.",
  "stage.lagging": "기기가 따라가지 못해 {percent}% 속도로 실행 중입니다",
  "stage.selected": "{name} 선택됨",
  "stage.object": "물체 {id}",

  // Playback
  "transport.label": "재생 조작",
  "transport.play": "재생",
  "transport.pause": "일시 정지",
  "transport.step": "한 단계 앞으로",
  "transport.reset": "처음으로",
  "transport.speed": "배속",
  "transport.integrator": "적분법",
  "integrator.euler": "오일러",
  "integrator.semi-implicit": "반암시적",
  "integrator.verlet": "베를레",
  "integrator.midpoint": "중점법",
  "integrator.rk4": "RK4",

  // The view
  "view.label": "시점",
  "view.side": "옆면",
  "view.3d": "3D",
  "view.zoomIn": "확대",
  "view.zoomOut": "축소",
  "view.home": "장면 전체 보기",
  "view.trails": "자취",
  "mode.label": "끌어서 할 일",
  "mode.look": "화면 이동 또는 회전",
  "mode.launch": "발사",

  // The launcher
  "launch.hint": "뒤로 당겼다 놓으세요",
  "launch.hintMore": "아무 물체나 잡아서 던져도 됩니다",
  "launch.hint3d": "오른쪽 버튼으로 끌거나 손 도구를 고르면 시점이 돌아갑니다",
  "launch.keys": "화살표는 조준, Shift와 화살표는 발사대 이동, Enter는 발사입니다.",
  "launch.shape": "발사할 물체",
  "launch.aim": "{angle} 방향으로 {speed}",
  "launch.apex": "최고점 {height}",
  "launch.drop": "낙하 높이 {height}",
  "launch.range": "도달 거리 {range}",
  "launch.landed": "{range}에 착지",
  "launch.predicted": "공식 {range}",
  "launch.done": "발사: {aim}",
  "shape.particle": "입자",
  "shape.sphere": "공",
  "shape.box": "상자",
  "shape.capsule": "캡슐",
  "shape.cylinder": "원기둥",
  "shape.hull": "돌",
  "shape.compound": "망치",
  "shape.points": "아령",

  // Instruments

  // The editor

  // Embedding

  // The gallery

  // The course
};
