import SwaggerUI from "swagger-ui-dist/swagger-ui-es-bundle.js";
import "swagger-ui-dist/swagger-ui.css";

// A long list is drawn only where it is in view, so the browser's own search would miss routes.
SwaggerUI({ url: "/openapi.json", dom_id: "#docs", validatorUrl: null, filter: true });
