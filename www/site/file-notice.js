// A classic script, because it has to run exactly where modules do not.
if (location.protocol === "file:") document.getElementById("file-notice")?.removeAttribute("hidden");
